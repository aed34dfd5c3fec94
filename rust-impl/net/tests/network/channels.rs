//! What TLS lets through, and what it does not.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::cipher_suite::{
    TLS13_AES_128_GCM_SHA256 as AES_128, TLS13_AES_256_GCM_SHA384 as AES_256,
    TLS13_CHACHA20_POLY1305_SHA256 as CHACHA,
};
use rustls::crypto::aws_lc_rs::kx_group::{MLKEM768, SECP256R1, SECP256R1MLKEM768, X25519};
use rustls::{NamedGroup, ProtocolVersion, SupportedCipherSuite};

use crate::harness::tls::{self, Group, HYBRID, Identity};
use crate::harness::wire::Party::{self, Helper, Receiver, Sender};
use crate::harness::wire::{Cause, Frame, Type};
use crate::harness::*;

const HANDSHAKE: &str = "broke off the TLS handshake";

fn other_groups() -> Vec<Group> {
    vec![X25519, SECP256R1, MLKEM768, SECP256R1MLKEM768]
}

/// Runs a fetch in which `answer` takes the connection from `client` to `server`.
fn intercept(client: Party, server: Party, answer: impl FnOnce(TcpStream)) -> Outcome {
    let (cluster, own_door) = (Cluster::usual(), Door::new());
    let (sender, helper) = (cluster.sender.address, cluster.helper.address);
    let (door, sender, helper) = match (client, server) {
        (Receiver, Sender) => (&own_door, own_door.address, helper),
        (Receiver, _) => (&own_door, sender, own_door.address),
        _ => (&cluster.door, sender, helper),
    };
    let connections = door.intercept();
    let mut fetch = cluster.sandbox.start(&fetch_from(sender, helper, HELIX));
    answer(connections.recv_timeout(PATIENCE).unwrap());
    let outcome = fetch.finish();
    cluster.still_serves();
    outcome
}

const CONNECTIONS: [(Party, Party, &str); 3] =
    [(Receiver, Sender, "sender"), (Receiver, Helper, "helper"), (Sender, Helper, "helper")];

#[test]
fn servers_take_only_the_hybrid_key_exchange() {
    let mut cluster = Cluster::usual();
    for (party, name) in [(Sender, "sender"), (Helper, "helper")] {
        let server = cluster.server(party);
        let connect = |groups: &[Group]| {
            Peer::handshake(tls::client(None, groups), TcpStream::connect(server.address).unwrap())
        };
        let peer = connect(&[other_groups(), vec![HYBRID]].concat()).unwrap();
        let group = peer.tls().negotiated_key_exchange_group().unwrap().name();
        assert_eq!(group, NamedGroup::X25519MLKEM768);
        assert_eq!(peer.tls().protocol_version(), Some(ProtocolVersion::TLSv1_3));
        assert_eq!(peer.tls().peer_certificates().unwrap(), [tls::certificate(name)]);
        assert!(connect(&other_groups()).is_err());
        server.logs(&format!("the receiver {HANDSHAKE}"));
    }
    cluster.still_serves();
}

fn preferring(suites: &[SupportedCipherSuite]) -> CryptoProvider {
    CryptoProvider { cipher_suites: suites.to_vec(), ..tls::provider(&[HYBRID]) }
}

#[test]
fn servers_choose_a_256_bit_key_if_the_client_has_one() {
    let cluster = Cluster::usual();
    for server in [&cluster.sender, &cluster.helper] {
        for suites in [&[AES_128, CHACHA, AES_256][..], &[AES_128, CHACHA], &[AES_128]] {
            let tls = tls::client_with(None, preferring(suites), &[]);
            let peer = Peer::handshake(tls, TcpStream::connect(server.address).unwrap()).unwrap();
            assert_eq!(peer.tls().negotiated_cipher_suite().as_ref(), suites.last());
        }
    }
}

#[test]
fn clients_leave_a_server_no_128_bit_key_to_choose() {
    in_parallel(3, &CONNECTIONS, |&(client, server, name)| {
        intercept(client, server, |socket| {
            let tls = tls::server(Identity::of(name), preferring(&[AES_128, AES_256]), &[]);
            let peer = Peer::handshake(tls, socket).unwrap();
            assert_eq!(peer.tls().negotiated_cipher_suite(), Some(AES_256));
        });
    });
}

#[test]
fn servers_answer_plaintext_and_tls_1_2_with_an_alert_at_most() {
    let tls_1_2_hello = [
        "160303 0047 01 000043 0303",
        &"00".repeat(32),
        // No session, one cipher suite, no compression; X25519, Ed25519 and uncompressed points.
        "00 0002c02b 0100 0018 000a00040002001d 000d000400020807 000b00020100",
    ];
    let mut tls_1_2_hello = hex::decode(tls_1_2_hello.concat().replace(' ', "")).unwrap();
    let length = tls_1_2_hello.len() as u8;
    (tls_1_2_hello[4], tls_1_2_hello[8], tls_1_2_hello[51]) = (length - 5, length - 9, length - 52);
    let plaintext = Frame::new(Type::Request, 0, &[1; 18]).bytes();

    let mut cluster = Cluster::usual();
    for party in [Sender, Helper] {
        for hello in [&tls_1_2_hello[..], &plaintext, b"\x1b[2JGET / HTTP/1.1\r\n\r\n"] {
            let mut socket = TcpStream::connect(cluster.server(party).address).unwrap();
            socket.write_all(hello).unwrap();
            cluster.server(party).logs(&format!("the receiver {HANDSHAKE}"));
            let mut answer = Vec::new();
            socket.read_to_end(&mut answer).unwrap();
            let [21, 3, 3, 0, 2, 2, alert] = answer[..] else { panic!("{answer:?}") };
            assert_eq!(alert == 70, hello == tls_1_2_hello, "70 is protocol_version, not {alert}");
        }
    }
    cluster.still_serves();
}

#[test]
fn clients_take_only_the_hybrid_key_exchange() {
    in_parallel(3, &CONNECTIONS, |&(client, server, name)| {
        let outcome = intercept(client, server, |socket| {
            let tls = tls::server(Identity::of(name), tls::provider(&other_groups()), &[]);
            assert!(Peer::handshake(tls, socket).is_err());
        });
        outcome.failed(&format!("{server} {HANDSHAKE}"));
    });
}

#[test]
fn clients_refuse_plaintext() {
    in_parallel(3, &CONNECTIONS, |&(client, server, _)| {
        let outcome = intercept(client, server, |mut socket| {
            let frame = Frame::new(Type::Ticket, 0, b"\x1b[2J\x1b]0;owned\x07\r\n");
            socket.write_all(&frame.bytes()).unwrap();
        });
        outcome.failed(&format!("{server} {HANDSHAKE}"));
    });
}

#[test]
fn clients_refuse_another_certificate_and_a_copy_without_its_key() {
    in_parallel(3, &CONNECTIONS, |&(client, server, name)| {
        for certificate in ["mallory", name] {
            let outcome = intercept(client, server, |socket| {
                let identity = Identity { certificate, key: "mallory" };
                let tls = tls::server(identity, tls::provider(&[HYBRID]), &[]);
                assert!(Peer::handshake(tls, socket).is_err());
            });
            outcome.failed(&format!("{server} has a certificate other than the pinned one"));
        }
    });
}

#[test]
fn servers_refuse_another_certificate_and_a_copy_without_its_key() {
    let cluster = Cluster::usual();
    for (server, client, name) in
        [(&cluster.sender, Receiver, "alice"), (&cluster.helper, Sender, "sender")]
    {
        Peer::connect(server.address, Some("mallory")).expect_failure(client, Cause::NotAllowed);
        let copy = tls::client(Some(Identity { certificate: name, key: "mallory" }), &[HYBRID]);
        let peer = Peer::handshake(copy, TcpStream::connect(server.address).unwrap()).unwrap();
        peer.send(Type::Ready, &[]);
        assert_eq!(peer.next(), None);
    }
    cluster.still_serves();
}

#[test]
fn the_helper_is_not_shown_the_receivers_identity() {
    let cluster = Cluster::usual();
    let mut relay = Relay::new(&cluster, HELIX);
    relay.pass(&STEPS[..1]);
    assert!(relay.end(Receiver, Sender).tls().peer_certificates().is_some());
    assert!(relay.end(Receiver, Helper).tls().peer_certificates().is_none());
}

#[test]
fn a_key_that_everyone_can_read_is_used_with_a_warning() {
    let warning = |name| format!("warning: everyone can read the private key '{name}.key'");
    let mut cluster = Cluster::usual();
    cluster.sandbox.ok("chmod 644 alice.key sender.key; chmod 640 helper.key");
    cluster.restart(Sender);
    cluster.restart(Helper);
    let Outcome { code, stdout, stderr } = cluster.fetch(HELIX);
    assert!((code, stdout) == (Some(0), records(&[1])) && stderr.contains(&warning("alice")));
    assert!(cluster.sender.stop().contains(&warning("sender")));
    assert!(!cluster.helper.stop().contains("warning"));
}
