//! How things look: colours and sizes, painted icons, and the widgets that every panel shares.

pub mod icon;
pub mod row;
pub mod theme;
pub mod widgets;
