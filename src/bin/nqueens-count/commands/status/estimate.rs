//! Projects a sum over all pieces from those that are done, treating them as a random sample.

/// The mean and the spread of some quantity over pieces.
#[derive(Default)]
pub struct Sample {
    groups: f64,
    pieces: f64,
    pub sum: f64,
    /// Each group's squared sum, divided by its number of pieces.
    squares: f64,
}

/// A projected value, and how far off it may be.
pub struct Estimate {
    pub value: f64,
    /// One standard error of the value. `None` after only one observation.
    pub error: Option<f64>,
}

impl Sample {
    /// Adds a group of pieces, of which only the sum is known.
    pub fn add(&mut self, pieces: u64, sum: f64) {
        self.groups += 1.0;
        self.pieces += pieces as f64;
        self.sum += sum;
        self.squares += sum * sum / pieces as f64;
    }

    pub fn pieces(&self) -> u64 {
        self.pieces as u64
    }

    /// Estimates the sum over `others` more pieces. `None` if the sample is empty.
    pub fn project(&self, others: u64) -> Option<Estimate> {
        let (others, mean) = (others as f64, self.sum / self.pieces);
        let variance = (self.squares - self.sum * mean).max(0.0) / (self.groups - 1.0);
        // There are two errors: the other pieces vary about the true mean, and the sample's mean differs from it.
        let error = (variance * others * (1.0 + others / self.pieces)).sqrt();
        (self.groups > 0.0)
            .then(|| Estimate { value: mean * others, error: (self.groups > 1.0).then_some(error) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn about_two_projections_in_three_lie_within_their_error() {
        let mut random = fastrand::Rng::with_seed(12952);
        for group in [1, 5] {
            let is_within = |_: &u32| {
                let counts: Vec<_> = (0..1000).map(|_| random.f64().powi(3)).collect();
                let mut sample = Sample::default();
                for counts in counts[..300].chunks(group) {
                    sample.add(group as u64, counts.iter().sum());
                }
                let Estimate { value, error } = sample.project(700).unwrap();
                (value - counts[300..].iter().sum::<f64>()).abs() < error.unwrap()
            };
            let within = (0..1000).filter(is_within).count();
            assert!((640..720).contains(&within), "{within} of 1000");
        }
    }
}
