//! The addresses at which this computer and others can reach the web listener.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};

use super::WebState;
use super::requests::Peer;

/// How the names of adapters start that lead to containers, virtual machines and tunnels.
const VIRTUAL_ADAPTERS: [&str; 12] = [
    "docker",
    "veth",
    "br-",
    "bridge",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "utun",
    "tun",
    "tailscale",
];

/// Where this computer reaches a listener on `address`.
pub(super) fn local(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        (Ipv4Addr::LOCALHOST, address.port()).into()
    } else {
        address
    }
}

/// The page's address for a browser on this computer. It is the same with `--lan` and without, since a
/// browser keeps a teacher's lists and classes under it.
pub fn local_url(address: SocketAddr) -> String {
    match local(address) {
        address if address.ip() == Ipv4Addr::LOCALHOST => {
            format!("http://localhost:{}/", address.port())
        }
        address => format!("http://{address}/"),
    }
}

/// Where others reach a listener on `address`, the likeliest first. None if only this computer can.
pub fn reachable(address: SocketAddr) -> Vec<SocketAddr> {
    if !address.ip().is_unspecified() {
        return Vec::from_iter((!address.ip().is_loopback()).then_some(address));
    }
    let adapters = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = adapters.into_iter().filter(|adapter| {
        adapter.is_oper_up()
            && !adapter.is_loopback()
            && !adapter.is_link_local()
            && (adapter.ip().is_ipv4() || address.is_ipv6())
    });
    likeliest_first(usable.map(|adapter| (adapter.ip(), adapter.name)).collect())
        .map(|ip| (ip, address.port()).into())
        .collect()
}

/// The addresses of these named `adapters`: real ones first, and IPv4 before IPv6.
fn likeliest_first(mut adapters: Vec<(IpAddr, String)>) -> impl Iterator<Item = IpAddr> {
    adapters.sort_by_key(|(ip, name)| {
        (
            VIRTUAL_ADAPTERS
                .iter()
                .any(|start| name.to_lowercase().starts_with(start)),
            ip.is_ipv6(),
        )
    });
    adapters.into_iter().map(|(ip, _)| ip)
}

/// Lists them for a page on this computer, whose own address would be no use to pupils.
pub(super) async fn list(
    State(state): State<Arc<WebState>>,
    Extension(Peer(peer)): Extension<Peer>,
) -> Json<Vec<SocketAddr>> {
    Json(if peer.ip().to_canonical().is_loopback() {
        reachable(state.setup.address)
    } else {
        Vec::new()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_adapter_comes_before_a_virtual_one() {
        let adapters = [
            ("172.17.0.1", "docker0"),
            ("172.20.0.1", "vEthernet (WSL)"),
            ("fd00::1", "wlan0"),
            ("192.168.1.9", "wlan0"),
        ];
        let sorted = likeliest_first(
            adapters
                .map(|(ip, name)| (ip.parse().unwrap(), name.into()))
                .into(),
        );
        assert_eq!(
            Vec::from_iter(sorted.map(|ip| ip.to_string())),
            ["192.168.1.9", "fd00::1", "172.17.0.1", "172.20.0.1"]
        );
    }
}
