//! A line that waits for the database or for another node, and a reply that waits for a commit.

use tokio::time::Instant;

use super::{Client, Farewell, Input, Next, Service};
use crate::hub::{Answer, Answers, Lookup, NoPlace, Promise, Question};
use crate::session::Refusal;

/// A line waits so many times at most, in case its holder keeps moving.
const MOST_WAITS: u8 = 20;

/// A line that cannot be answered yet.
pub struct Waiting {
    pub input: Input,
    /// For the database, until it has been asked.
    pub question: Option<Question>,
    /// What has led to another node, if that is what it last waited for.
    pub destination: Option<Lookup>,
    pub answers: Answers,
    pub since: Instant,
    waits_left: u8,
}

impl Waiting {
    /// A line that is yet to be tried, or has been once.
    pub fn new(input: Input) -> Box<Self> {
        Box::new(Self {
            input,
            question: None,
            destination: None,
            answers: Answers::default(),
            since: Instant::now(),
            waits_left: MOST_WAITS,
        })
    }

    /// Takes the database's `answer`. Without one, the line is refused when it next needs anything.
    pub fn take_answer(&mut self, answer: Option<Answer>) {
        match answer {
            Some(answer) => self.answers.add(answer),
            None => self.waits_left = 0,
        }
    }
}

/// A reply that has been written, and may not be sent until its promise is kept.
#[derive(Debug, PartialEq)]
pub struct HeldReply {
    pub(super) promise: Promise,
    /// Where it starts in the output.
    pub(super) start: usize,
}

impl Client {
    /// Has `input`, which may have been `waiting` already, wait for what would overcome its `refusal`.
    /// Returns what the door is to do, or else the refusal, which stands.
    pub(super) fn wait_if_it_helps(
        &mut self,
        refusal: Refusal,
        input: &Input,
        waiting: Option<Box<Waiting>>,
    ) -> Result<Next, Refusal> {
        let (question, destination) = match refusal {
            _ if waiting.as_ref().is_some_and(|own| own.waits_left == 0) => return Err(refusal),
            Refusal::NoPlace(NoPlace::NotInMemory(lookup)) => {
                (Some(Question::Lookup(lookup)), None)
            }
            Refusal::Unanswered(request) => (Some(Question::Homework(request)), None),
            Refusal::NoPlace(NoPlace::Elsewhere(lookup)) => (None, Some(lookup)),
            _ => return Err(refusal),
        };
        let waiting = self
            .waiting
            .insert(waiting.unwrap_or_else(|| Waiting::new(input.clone())));
        (waiting.question, waiting.destination) = (question, destination);
        waiting.waits_left -= 1;
        Ok(destination.map_or(Next::Ask, |_| Next::Relay))
    }

    /// Whether it has taken a line, and has yet to answer it.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Has the database answer what the waiting line needs. If it cannot, that line will be refused.
    pub async fn ask(&mut self, service: &Service) {
        if let Some(waiting) = &mut self.waiting
            && let Some(question) = waiting.question.take()
        {
            waiting.take_answer(service.hub.ask(question, self.session.network).await);
        }
    }

    /// Has the database keep the promise of `reply`. If it cannot, a goodbye takes the reply's place.
    pub async fn commit(&mut self, reply: &HeldReply, service: &Service, output: &mut Vec<u8>) {
        if !self.keep_promise(reply.promise, service).await {
            output.truncate(reply.start);
            self.dismiss(Farewell::CutOff, service, output);
        }
    }

    /// Has the database keep `promise`, and returns whether it could.
    pub(super) async fn keep_promise(&mut self, promise: Promise, service: &Service) -> bool {
        let answer = service
            .hub
            .ask(Question::Commit(promise.holder), self.session.network)
            .await;
        if answer.is_none() {
            self.session.break_promise(promise);
        }
        answer.is_some()
    }
}
