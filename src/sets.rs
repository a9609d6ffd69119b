//! Disjoint sets, by union-find.

#[derive(Clone)]
pub(crate) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of a member's set.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    pub fn count(&self) -> usize {
        (0..).zip(&self.0).filter(|(member, parent)| member == *parent).count()
    }

    /// Sorts the items of the first members into their sets, keeping their order.
    pub fn gather<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut sets: Vec<Vec<T>> = Vec::new();
        let mut places = Vec::with_capacity(self.0.len());
        for (member, item) in items.into_iter().enumerate() {
            let least = self.find(member);
            places.push(if least == member { sets.len() } else { places[least] });
            if least == member {
                sets.push(Vec::with_capacity(8));
            }
            sets[places[member]].push(item);
        }
        sets
    }
}
