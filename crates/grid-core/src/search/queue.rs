use super::node::Node;
use crate::Searcher;

/// A priority queue whose keys never fall below that of the node last taken.
pub trait Queue: Searcher {
    /// Empties it. No key will be below `least`, and keys within `width` of each other need no
    /// order.
    fn reset(&mut self, least: u64, width: u64);

    /// Adds `node`, and says whether it joined the nodes that are being taken in no exact order.
    fn push(&mut self, key: u64, node: Node) -> bool;

    /// No key of a node that it holds, or is given, may be below this.
    fn floor(&self) -> u64;

    /// Keys this far apart are always taken in order.
    fn resolution(&self) -> u64;

    /// Takes a node of about the least key, unless no key is below `bound`.
    fn pop(&mut self, bound: u64) -> Option<Node>;

    /// Shows `hint` some nodes that will probably be taken soon. It is called once for each node
    /// taken.
    fn announce(&mut self, hint: impl FnMut(&Node));

    /// Orders its nodes more finely from now on.
    fn refine(&mut self, key: impl Fn(&Node) -> u64);
}
