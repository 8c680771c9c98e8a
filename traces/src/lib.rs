//! Recorded events: their store, queries, file format and exports.
