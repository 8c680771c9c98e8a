//! OpenBOR Script: preprocessor, parser, compiler and interpreter.
