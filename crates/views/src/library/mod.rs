//! Many skills together: the table, the budget, and how commands, subagents and skills connect.

mod arrangement;
mod budget_rows;
mod catalog_cost;
mod definitions;
mod flow;
mod switches;
mod table;

pub use arrangement::{Arrangement, Column, Line};
pub use budget_rows::{BudgetRow, BudgetRows, Loss, budget_rows};
pub(crate) use catalog_cost::entry_tokens;
pub use catalog_cost::{AlwaysOn, BudgetShares, CatalogCost, Overflow, catalog_cost, excess};
pub use definitions::{Definition, Definitions, ShownField, definitions};
pub use flow::{FlowEdge, FlowNode, Flows, flows};
pub use switches::{Refusal, Switch, SwitchChanges, switches_as_changes};
pub use table::{Cell, Row, Table, table};
