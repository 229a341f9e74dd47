//! Who owns which holder, and which nodes are alive. Leases go by the database's clock alone.

use std::sync::atomic::Ordering;

use anyhow::Result;

use super::{Postgres, array, ids_in, number};
use crate::store::{HolderId, Membership, NodeId, Owner, Sharing};

impl Sharing for Postgres {
    fn membership(&self) -> Membership {
        self.membership
    }

    fn renew(&mut self) -> Result<Option<Vec<HolderId>>> {
        let node = self.node();
        let address = self.address.map(|address| address.to_string());
        let row = self.database.query_one(
            "INSERT INTO nodes (id, address, lease_until) VALUES ($1, $2, now() + interval '8 seconds')
             ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until RETURNING losses",
            &[&node, &address],
        )?;
        let losses = number(&row, 0)?;
        if losses == self.losses {
            return Ok(None);
        }
        let owned = self
            .database
            .query("SELECT id FROM holders WHERE owner = $1", &[&node])?;
        self.losses = losses;
        ids_in(&owned).map(Some)
    }

    fn claim(&mut self, id: HolderId) -> Result<Option<Owner>> {
        let id = id.cast_signed();
        let node = self.node();
        // It goes round again only if the owner has let go between the two statements.
        loop {
            let claimed = self.database.query(
                "UPDATE holders SET owner = $2 WHERE id = $1
                     AND (owner IS NULL OR owner = $2 OR owner NOT IN (SELECT id FROM nodes)) RETURNING id",
                &[&id, &node],
            )?;
            if !claimed.is_empty() {
                return Ok(None);
            }
            let rows = self.database.query(
                "SELECT nodes.id, address, lease_until < now() FROM holders LEFT JOIN nodes ON nodes.id = owner
                 WHERE holders.id = $1",
                &[&id],
            )?;
            // One that has been deleted has no records to load either.
            let Some(row) = rows.first() else {
                return Ok(None);
            };
            if let Some(has_lapsed) = row.try_get(2)? {
                let address = row
                    .try_get::<_, Option<&str>>(1)?
                    .and_then(|text| text.parse().ok());
                return Ok(Some(Owner {
                    node: number(row, 0)?,
                    address,
                    has_lapsed,
                }));
            }
        }
    }

    fn take_from(&mut self, id: HolderId, node: NodeId) -> Result<bool> {
        // Changing the node's row makes a renewal come wholly before this, or hear of it.
        let taken = self.database.query(
            "WITH lapsed AS (UPDATE nodes SET losses = losses + 1 WHERE id = $2 AND lease_until < now() RETURNING id)
             UPDATE holders SET owner = NULL WHERE id = $1 AND owner = (SELECT id FROM lapsed) RETURNING id",
            &[&id.cast_signed(), &node.cast_signed()],
        )?;
        Ok(!taken.is_empty())
    }

    fn release(&mut self, ids: &[HolderId]) -> Result<()> {
        let ids = array(ids.iter().copied());
        let node = self.node();
        let sql = "UPDATE holders SET owner = NULL WHERE id = ANY ($1) AND owner = $2";
        self.database.query(sql, &[&ids, &node]).map(drop)
    }

    fn leave(&mut self) -> Result<()> {
        let node = self.node();
        self.database
            .query("DELETE FROM nodes WHERE id = $1", &[&node])
            .map(drop)
    }

    fn take_statement_count(&mut self) -> u64 {
        self.database.statement_count.swap(0, Ordering::Relaxed)
    }
}
