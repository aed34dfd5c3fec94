//! k-of-k XOR secret sharing (section 2.5). The protocols share strings bit by bit.

/// Section 2.5, RE: the XOR of all shares.
pub fn reconstruct(shares: &[bool]) -> bool {
    let mut secret = false;
    for i in 0..shares.len() {
        secret ^= shares[i];
    }
    secret
}

/// Section 2.5, SS: the k − 1 `coins` are the first shares, and the last one makes all k add up
/// to `secret`. (The paper has rₙ on both sides of this equation; rₙ₋₁ is meant on the right.)
pub fn share(secret: bool, coins: &[bool]) -> Vec<bool> {
    let mut shares = coins.to_vec();
    shares.push(reconstruct(coins) ^ secret);
    shares
}
