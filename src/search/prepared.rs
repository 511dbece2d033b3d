//! Any [`Method`] behind one type. A query costs one dynamic call, and the loop inside it is monomorphic.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::{Board, Index, Method, Observer, Outcome, Plain, Progress, Refusal, Workspace};
use crate::grid::{Query, Rules};

/// A method with its index for one board. Clones share both.
pub(crate) type Prepared = Arc<dyn Searcher>;

/// Both ends of every query must be floor.
pub(crate) trait Searcher: Plain {
    fn index_bytes(&self) -> usize;

    /// Makes the workspace now, so that the first search does not pay for it.
    fn reserve(&self, workspaces: &mut Workspaces);

    fn search(&self, workspaces: &mut Workspaces, query: Query) -> Outcome;

    fn trace(&self, workspaces: &mut Workspaces, query: Query, observer: &mut dyn Observer) -> Outcome;

    /// See [`Method::only_counts`].
    fn only_counts(&self) -> bool;

    /// See [`Method::perform`].
    fn perform(&self, query: Query, budget: u64) -> Option<Outcome>;
}

impl Board {
    pub fn prepare(self: &Arc<Self>, method: impl Method, progress: Progress) -> Result<Prepared, Refusal> {
        if self.anchor.is_some() && self.has_terrain {
            return Err(Rules::ANY_ANGLE_NEEDS_FLAT_FLOOR);
        }
        Ok(Arc::new(Indexed { index: method.index(self, progress)?, method, board: self.clone() }))
    }
}

struct Indexed<M: Method> {
    method: M,
    board: Arc<Board>,
    index: M::Index,
}

impl<M: Method> Indexed<M> {
    #[inline]
    fn workspace<'a>(&self, workspaces: &'a mut Workspaces) -> &'a mut M::Workspace {
        let workspace = workspaces.fitted(&self.board);
        self.method.fit(&self.index, workspace);
        workspace
    }
}

impl<M: Method> Searcher for Indexed<M> {
    fn index_bytes(&self) -> usize {
        self.index.bytes()
    }

    fn reserve(&self, workspaces: &mut Workspaces) {
        self.workspace(workspaces);
    }

    fn search(&self, workspaces: &mut Workspaces, query: Query) -> Outcome {
        self.method.search(&self.board, &self.index, self.workspace(workspaces), query, &mut ())
    }

    fn trace(&self, workspaces: &mut Workspaces, query: Query, mut observer: &mut dyn Observer) -> Outcome {
        self.method.search(&self.board, &self.index, self.workspace(workspaces), query, &mut observer)
    }

    fn only_counts(&self) -> bool {
        self.method.only_counts()
    }

    fn perform(&self, query: Query, budget: u64) -> Option<Outcome> {
        self.method.perform(&self.board, query, budget)
    }
}

/// One thread's workspaces: one of each type, so that 64 variants of a method need no more memory than one.
#[derive(Default)]
pub(crate) struct Workspaces(Vec<(TypeId, Box<dyn Plain>)>);

impl Workspaces {
    #[inline]
    fn fitted<W: Workspace>(&mut self, board: &Board) -> &mut W {
        let place = self.0.iter().position(|(id, _)| *id == TypeId::of::<W>()).unwrap_or_else(|| {
            self.0.push((TypeId::of::<W>(), Box::new(W::default())));
            self.0.len() - 1
        });
        let workspace: &mut dyn Any = &mut *self.0[place].1;
        let workspace: &mut W = workspace.downcast_mut().expect("it is stored under its type");
        workspace.fit(board);
        workspace
    }
}
