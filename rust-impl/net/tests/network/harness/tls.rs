//! The parties' keys, and TLS that accepts any peer.

use std::collections::HashMap;
use std::fs;
use std::sync::{Arc, LazyLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{
    ClientConfig, ClientConnection, Connection, DigitallySignedStruct, Error, ServerConfig,
    ServerConnection, SignatureScheme,
};
use tempfile::TempDir;

use super::Process;

pub type Group = &'static dyn SupportedKxGroup;

pub static HYBRID: Group = aws_lc_rs::kx_group::X25519MLKEM768;

/// What `vot keygen` wrote, by file name.
pub static KEY_FILES: LazyLock<HashMap<String, Vec<u8>>> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    for name in ["sender", "helper", "alice", "bob", "mallory"] {
        Process::vot(folder.path(), &format!("keygen --out {name}")).finish().printed(b"");
    }
    let files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    files.map(|f| (f.file_name().into_string().unwrap(), fs::read(f.path()).unwrap())).collect()
});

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
        let key = PrivateKeyDer::from_pem_slice(&KEY_FILES[&format!("{}.key", self.key)]).unwrap();
        let key = aws_lc_rs::sign::any_supported_type(&key).unwrap();
        Arc::new(CertifiedKey::new(vec![certificate(self.certificate)], key).into())
    }
}

pub fn certificate(name: &str) -> CertificateDer<'static> {
    CertificateDer::from_pem_slice(&KEY_FILES[&format!("{name}.crt")]).unwrap()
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
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Credulous));
    let mut config = match identity {
        Some(identity) => builder.with_client_cert_resolver(identity.resolver()),
        None => builder.with_no_client_auth(),
    };
    config.alpn_protocols = names.iter().map(|&name| name.into()).collect();
    ClientConnection::new(config.into(), "vot".try_into().unwrap()).unwrap().into()
}

pub fn server(identity: Identity, groups: &[Group]) -> Connection {
    server_with(identity, provider(groups), &[])
}

/// It prefers the cipher suites in the order of `provider`.
pub fn server_with(identity: Identity, provider: CryptoProvider, names: &[&str]) -> Connection {
    let mut config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(Arc::new(Credulous))
        .with_cert_resolver(identity.resolver());
    config.ignore_client_order = true;
    config.alpn_protocols = names.iter().map(|&name| name.into()).collect();
    config.send_tls13_tickets = 0;
    ServerConnection::new(config.into()).unwrap().into()
}

pub fn provider(groups: &[Group]) -> CryptoProvider {
    CryptoProvider { kx_groups: groups.to_vec(), ..aws_lc_rs::default_provider() }
}

#[derive(Debug)]
struct Credulous;

macro_rules! accept_signatures {
    ($($method:ident),*) => {
        $(fn $method(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Ok(HandshakeSignatureValid::assertion())
        })*

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }
    };
}

impl ServerCertVerifier for Credulous {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    accept_signatures!(verify_tls12_signature, verify_tls13_signature);
}

impl rustls::server::danger::ClientCertVerifier for Credulous {
    fn client_auth_mandatory(&self) -> bool {
        false
    }

    fn root_hint_subjects(&self) -> &[rustls::DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<rustls::server::danger::ClientCertVerified, Error> {
        Ok(rustls::server::danger::ClientCertVerified::assertion())
    }

    accept_signatures!(verify_tls12_signature, verify_tls13_signature);
}
