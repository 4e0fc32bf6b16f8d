//! A model's answers to one request over several runs, and what they come to.

use super::{Answer, Request};

#[derive(Clone, Debug, Default)]
pub struct Votes(pub Vec<Option<Answer>>);

impl Votes {
    /// How many runs went as expected, and how many did not. The others gave no clear answer.
    pub fn counts(&self) -> (usize, usize) {
        let count = |wanted: bool| {
            self.0.iter().filter(|it| matches!(it, Some(Answer::Clear { passed, .. }) if *passed == wanted)).count()
        };
        (count(true), count(false))
    }

    /// The share of the clear answers that chose the skill.
    pub fn rate(&self, request: &Request) -> Option<f64> {
        let (right, wrong) = self.counts();
        let chose = if request.should_trigger { right } else { wrong };
        (right + wrong > 0).then(|| chose as f64 / (right + wrong) as f64)
    }

    /// Whether `least` of the runs went as expected. `None` if that turns on those with no clear answer.
    pub fn passed(&self, least: f64) -> Option<bool> {
        let ((right, wrong), runs) = (self.counts(), self.0.len());
        let is_enough = |count: usize| count as f64 / runs as f64 >= least;
        (is_enough(right) == is_enough(runs - wrong) && runs > 0).then(|| is_enough(right))
    }
}
