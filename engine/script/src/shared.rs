//! Copy-on-write storage whose writes cost no atomic operation.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A value that copies share once [`Shared::share`] has been called, until one of them writes to it.
#[derive(Clone, Debug, Default)]
pub struct Shared<T> {
    own: T,
    /// While this is set, `own` is blank.
    shared: Option<Arc<T>>,
}

impl<T: Clone + Default> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { own: value, shared: None }
    }

    /// Makes the next copies cheap.
    pub fn share(&mut self) {
        if self.shared.is_none() {
            self.shared = Some(Arc::new(std::mem::take(&mut self.own)));
        }
    }

    /// The bytes that the next `share` would set aside: nothing, unless it was written to since the last.
    pub fn weight(&self, weigh: impl FnOnce(&T) -> usize) -> usize {
        size_of::<Self>() + if self.shared.is_none() { weigh(&self.own) } else { 0 }
    }

    #[cold]
    fn unshare(&mut self) {
        if let Some(shared) = self.shared.take() {
            self.own = Arc::unwrap_or_clone(shared);
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.shared.as_deref().unwrap_or(&self.own)
    }
}

impl<T: Clone + Default> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if self.shared.is_some() {
            self.unshare();
        }
        &mut self.own
    }
}
