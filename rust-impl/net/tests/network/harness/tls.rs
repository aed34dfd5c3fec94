//! TLS that accepts any party of the tests, and may show a certificate without its key.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{
    ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection,
};
use test_support::key_files;

use super::VOT;

pub type Group = &'static dyn SupportedKxGroup;

pub static HYBRID: Group = aws_lc_rs::kx_group::X25519MLKEM768;

/// Whose certificate is shown, and whose key signs.
#[derive(Clone, Copy)]
pub struct Identity {
    pub certificate: &'static str,
    pub key: &'static str,
}

impl Identity {
    pub fn of(name: &'static str) -> Self {
        Self { certificate: name, key: name }
    }

    fn resolver(self) -> Arc<SingleCertAndKey> {
        let key =
            PrivateKeyDer::from_pem_slice(&key_files(VOT)[&format!("{}.key", self.key)]).unwrap();
        let key = aws_lc_rs::sign::any_supported_type(&key).unwrap();
        Arc::new(CertifiedKey::new(vec![certificate(self.certificate)], key).into())
    }
}

pub fn certificate(name: &str) -> CertificateDer<'static> {
    CertificateDer::from_pem_slice(&key_files(VOT)[&format!("{name}.crt")]).unwrap()
}

/// Each certificate is self-signed, and so its own root.
fn everyone() -> Arc<RootCertStore> {
    let names = key_files(VOT).keys().filter_map(|file| file.strip_suffix(".crt"));
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(names.map(certificate));
    roots.into()
}

pub fn client(identity: Option<Identity>, groups: &[Group]) -> Connection {
    client_with(identity, provider(groups), &[])
}

/// `names` are those of ALPN.
pub fn client_with(
    identity: Option<Identity>,
    provider: CryptoProvider,
    names: &[&str],
) -> Connection {
    let builder = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(everyone());
    let mut config = match identity {
        Some(identity) => builder.with_client_cert_resolver(identity.resolver()),
        None => builder.with_no_client_auth(),
    };
    config.alpn_protocols = names.iter().map(|&name| name.into()).collect();
    ClientConnection::new(config.into(), "vot".try_into().unwrap()).unwrap().into()
}

/// It prefers the cipher suites in the order of `provider`.
pub fn server(identity: Identity, provider: CryptoProvider, names: &[&str]) -> Connection {
    let provider = Arc::new(provider);
    let verifier = WebPkiClientVerifier::builder_with_provider(everyone(), provider.clone());
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier.allow_unauthenticated().build().unwrap())
        .with_cert_resolver(identity.resolver());
    config.ignore_client_order = true;
    config.alpn_protocols = names.iter().map(|&name| name.into()).collect();
    config.send_tls13_tickets = 0;
    ServerConnection::new(config.into()).unwrap().into()
}

pub fn provider(groups: &[Group]) -> CryptoProvider {
    CryptoProvider { kx_groups: groups.to_vec(), ..aws_lc_rs::default_provider() }
}
