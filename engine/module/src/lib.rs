//! A game's files, parsed into models, levels and images.
