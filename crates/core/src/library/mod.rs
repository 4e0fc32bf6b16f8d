//! Many skills together: the table, the budget, and how commands, subagents and skills connect.

mod arrangement;
mod budget;
mod choices;
mod claims;
mod directory;
mod flow;
mod graph;
mod instructions;
mod mention;
mod roster;
mod table;
mod wording;

pub use arrangement::{Arrangement, Column, Line};
pub use budget::{AlwaysOn, Bill};
pub use choices::{Choice, ChosenChanges};
pub use claims::{Claim, Claims, Loss};
pub(crate) use directory::{Directory, Item};
pub use flow::{Flows, Link, Step};
pub(crate) use graph::Wire;
pub use graph::{Edge, EdgeKind, Fault, Graph, Node, NodeKind};
pub use instructions::instruction_sizes;
pub use roster::{Member, Roster};
pub use table::{Cell, Row, Table};
