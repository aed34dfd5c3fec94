//! Draws the tree-based controlled swap, leaves first, as the spec performs it.

use ot_spec::tbcs::{Subtree, lowest_level, swap_level};

use super::page::Page;

/// The columns for each leaf.
const CELL: usize = 5;

/// Draws TBCS under `bits`, with leaf i shown as `label(i)`. Returns the leaves in their new order.
pub fn draw(bits: &[bool], label: impl Fn(usize) -> String, page: &mut Page) -> Vec<usize> {
    let leaves: Vec<_> = (0..1u8 << bits.len()).map(|leaf| vec![leaf]).collect();
    let mut nodes = lowest_level(&leaves);
    let row = |nodes: &[Subtree]| {
        let node = |node: &Subtree| {
            let labels: Vec<_> =
                node.iter().map(|leaf| format!("{:>2}", label(leaf[0].into()))).collect();
            format!("[{}] ", labels.join("   "))
        };
        format!("{:15}{}", "", nodes.iter().map(node).collect::<String>())
    };
    let mut lines = vec![row(&nodes)];
    for (j, &bit) in bits.iter().enumerate().rev() {
        let action = if bit { "= 1 swap" } else { "= 0 keep" };
        let joins = join(nodes[0].len() * CELL, bit).repeat(nodes.len() / 2);
        lines.push(format!("{:15}{joins}", format!("bit {} {action}", j + 1)));
        nodes = swap_level(bit, &nodes);
        lines.push(row(&nodes));
    }
    page.block(lines);
    nodes[0].iter().map(|leaf| leaf[0].into()).collect()
}

/// The edges from the middles of two siblings, each `width` columns wide, to their parent.
fn join(width: usize, swapped: bool) -> String {
    let fork = if swapped { '╳' } else { '┬' };
    let indent = " ".repeat((width - 1) / 2);
    let edges = format!("{indent}└{}┘", format_args!("{fork:─^0$}", width - 1));
    format!("{edges:0$}", 2 * width)
}
