//! Copy-on-write storage whose writes cost no atomic operation.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A value that copies share once [`Shared::share`] has been called, until one of them writes to it.
#[derive(Clone, Debug)]
pub enum Shared<T> {
    Own(Box<T>),
    Common(Arc<T>),
}

impl<T: Clone + Default> Shared<T> {
    pub fn new(value: T) -> Self {
        Self::Own(Box::new(value))
    }

    /// Makes the next copies cheap.
    pub fn share(&mut self) {
        if let Self::Own(own) = self {
            *self = Self::Common(Arc::new(std::mem::take(own)));
        }
    }

    /// The bytes that the next `share` would set aside: next to nothing, unless it was written to since the last.
    pub fn weight(&self, weigh_heap: impl FnOnce(&T) -> usize) -> usize {
        size_of::<Self>() + if let Self::Own(own) = self { size_of::<T>() + weigh_heap(own) } else { 0 }
    }

    #[cold]
    fn unshare(&mut self) -> &mut T {
        if let Self::Common(common) = self {
            *self = Self::new(Arc::get_mut(common).map(std::mem::take).unwrap_or_else(|| T::clone(common)));
        }
        self
    }
}

impl<T: Clone + Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Own(own) => own,
            Self::Common(common) => common,
        }
    }
}

impl<T: Clone + Default> DerefMut for Shared<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::Own(own) => own,
            Self::Common(_) => self.unshare(),
        }
    }
}
