//! The generated page is current.

use crate::support::project;

#[test]
fn the_compatibility_page_is_current() {
    let (path, page) = (project().join("docs/compatibility.md"), borscope_sim::compatibility_page());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(page.lines());
    assert!(is_current, "to update it: UPDATE_DOCS=1 cargo test -p borscope docs");
}
