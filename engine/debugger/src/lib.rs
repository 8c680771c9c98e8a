//! A run that steps both ways.
