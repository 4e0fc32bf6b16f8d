//! Many skills together: the table, the budget, and how commands, subagents and skills connect.

mod arrangement;
mod budget;
mod budget_rows;
mod choices;
mod flow;
mod roster;
mod table;

pub use arrangement::{Arrangement, Column, Line};
pub use budget::{AlwaysOn, CatalogCost, catalog_cost};
pub use budget_rows::{BudgetRow, BudgetRows, Loss, budget_rows};
pub use choices::{Choice, ChosenChanges, choices_as_changes};
pub use flow::{Flows, Link, Step, flows};
pub use roster::{Member, Roster, roster};
pub use table::{Cell, Row, Table, table};
