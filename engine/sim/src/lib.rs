//! The world of an OpenBOR game, its rules, and the functions that scripts call.
