import ifaddr
import pytest

from spelljam_site import network
from spelljam_site.launcher import as_flags


@pytest.fixture(autouse=True)
def _a_laptop_with_docker(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", "169.254.3.4", ("fe80::1", 0, 0), "192.168.1.9"]
    adapters = [ifaddr.Adapter("net", "net", [ifaddr.IP(ip, 24, "net")]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    ("host", "address"),
    [
        ("127.0.0.1", ""),
        ("localhost", ""),
        ("0.0.0.0", "http://192.168.1.9:8000"),
        ("172.17.0.1", "http://172.17.0.1:8000"),
    ],
)
def test_players_are_given_the_home_networks_address(host, address):
    assert network.network_url(host, 8000) == address


def test_only_an_open_server_answers_to_its_network_addresses():
    assert {"192.168.1.9", "172.17.0.1", "[::1]"} <= set(network.host_names("0.0.0.0"))
    assert set(network.host_names("127.0.0.1")) == {"127.0.0.1", "localhost", "[::1]"}


def test_runserver_takes_its_usual_address():
    assert as_flags(["--noreload", "0.0.0.0:81"])[1:] == ["--port", "81", "--host", "0.0.0.0"]
