use super::geometry::row_by_row;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A dense rectangle of values, indexed by one kind of position.
#[derive(Clone, Debug, PartialEq)]
pub struct Array2<P, T> {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    values: Vec<T>,
    position: PhantomData<P>,
}

impl<P: Copy + From<(i32, i32)> + Into<(i32, i32)>, T> Array2<P, T> {
    pub fn from_values(origin: P, width: i32, height: i32, values: Vec<T>) -> Self {
        assert_eq!(values.len(), (width * height) as usize);
        let (left, top) = origin.into();
        Self { left, top, width, height, values, position: PhantomData }
    }

    pub fn filled(origin: P, width: i32, height: i32, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_values(origin, width, height, vec![value; (width * height) as usize])
    }

    /// Moves it to a new origin. The positions that it held before keep their values, and the rest hold stale ones.
    pub fn scroll_to(&mut self, origin: P)
    where
        T: Copy,
    {
        let (left, top) = origin.into();
        let shift = i64::from(top - self.top) * i64::from(self.width) + i64::from(left - self.left);
        let length = self.values.len();
        let lost = (shift.unsigned_abs() as usize).min(length);
        if shift > 0 {
            self.values.copy_within(lost.., 0);
        } else {
            self.values.copy_within(..length - lost, lost);
        }
        (self.left, self.top) = (left, top);
    }

    /// An array over the same positions.
    #[inline]
    pub fn map<U>(&self, mut convert: impl FnMut(P, &T) -> U) -> Array2<P, U> {
        let mut values = Vec::with_capacity(self.values.len());
        for (y, row) in (self.top..).zip(self.rows()) {
            values.extend((self.left..).zip(row).map(|(x, value)| convert((x, y).into(), value)));
        }
        Array2::from_values((self.left, self.top).into(), self.width, self.height, values)
    }

    /// Calls `change` on every position and its value.
    #[inline]
    pub fn change(&mut self, mut change: impl FnMut(P, &mut T)) {
        for (y, row) in (self.top..).zip(self.values.chunks_mut(self.width.max(1) as usize)) {
            for (x, value) in (self.left..).zip(row) {
                change((x, y).into(), value);
            }
        }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width.max(1) as usize)
    }

    pub fn positions(&self) -> impl Iterator<Item = P> + use<P, T> {
        row_by_row(self.left, self.top, self.width, self.height)
    }

    #[inline]
    fn index_of(&self, pos: P) -> Option<usize> {
        let (x, y) = pos.into();
        let x = x.wrapping_sub(self.left);
        let y = y.wrapping_sub(self.top);
        ((x as u32) < self.width as u32 && (y as u32) < self.height as u32)
            .then(|| (y * self.width + x) as usize)
    }

    pub fn contains(&self, pos: P) -> bool {
        self.index_of(pos).is_some()
    }

    #[inline]
    pub fn get(&self, pos: P) -> Option<&T> {
        self.index_of(pos).map(|index| &self.values[index])
    }

    #[inline]
    pub fn get_mut(&mut self, pos: P) -> Option<&mut T> {
        self.index_of(pos).map(|index| &mut self.values[index])
    }

    /// The value at the nearest position inside the array.
    #[inline]
    pub fn clamped(&self, pos: P) -> &T {
        let (x, y) = pos.into();
        let x = (x - self.left).clamp(0, self.width - 1);
        let y = (y - self.top).clamp(0, self.height - 1);
        &self.values[(y * self.width + x) as usize]
    }

    /// `length` values of one row, from `start` eastward.
    #[inline]
    pub fn run(&self, start: P, length: usize) -> &[T] {
        &self.values[self.index_of(start).expect("a run starts inside the array")..][..length]
    }

    #[inline]
    pub fn run_mut(&mut self, start: P, length: usize) -> &mut [T] {
        let index = self.index_of(start).expect("a run starts inside the array");
        &mut self.values[index..index + length]
    }
}

impl<P: Copy + From<(i32, i32)> + Into<(i32, i32)>, T> Index<P> for Array2<P, T> {
    type Output = T;
    #[inline]
    fn index(&self, pos: P) -> &T {
        self.get(pos).expect("position inside the array")
    }
}

impl<P: Copy + From<(i32, i32)> + Into<(i32, i32)>, T> IndexMut<P> for Array2<P, T> {
    #[inline]
    fn index_mut(&mut self, pos: P) -> &mut T {
        self.get_mut(pos).expect("position inside the array")
    }
}
