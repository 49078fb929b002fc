"""What can be checked of the Docker files with no Docker engine."""

import ipaddress
import re
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.outside import ROOT

OURS = {"game", "spiderhub"}
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())


def needed_by(requirements, extras=()):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or any(requirement.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield canonicalize_name(requirement.name)
            yield from needed_by(requires(requirement.name) or [], requirement.extras)


def test_every_library_in_the_image_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    needed = set(needed_by([*project["project"]["dependencies"], *project["build-system"]["requires"]]))
    pinned = re.findall(r"^([\w.-]+)==\S+$", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert "twisted" in needed
    assert needed - set(map(canonicalize_name, pinned)) == set(), "add these to constraints.txt"
    installs = re.findall(r"pip install.*", (ROOT / "Dockerfile").read_text())
    assert installs
    assert all("--constraint constraints.txt" in install for install in installs)


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    declared = {canonicalize_name(Requirement(each).name) for each in project["project"]["dependencies"]}
    source = "\n".join(path.read_text() for folder in OURS for path in (ROOT / folder).rglob("*.py"))
    imported = set(map("".join, re.findall(r"^(?:from (\w+)\S* import|import (\w+))", source, re.MULTILINE)))
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - OURS
    assert "twisted" in libraries
    assert {name for name in libraries if declared.isdisjoint(map(canonicalize_name, providers[name]))} == set()


def test_every_base_image_names_one_release():
    bases = re.findall(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    images = [*bases, *(service["image"] for service in COMPOSE["services"].values() if "image" in service)]
    assert [image for image in images if not re.match(r"postgres:\d+\.\d+|\w+:\d+\.\d+\.\d+", image)] == []


def test_the_network_has_ipv6_on_addresses_that_the_servers_trust():
    network = COMPOSE["networks"]["default"]
    [subnet] = [ipaddress.ip_network(pool["subnet"]) for pool in network["ipam"]["config"]]
    trusted = map(ipaddress.ip_network, COMPOSE["services"]["pages"]["environment"]["SPIDERHUB_PROXIES"].split())
    assert network["enable_ipv6"]
    assert any(each.version == 6 and subnet.subnet_of(each) for each in trusted)


def test_one_container_fills_the_shared_volumes_before_another_mounts_them():
    def volumes(service):
        return {volume.partition(":")[0] for volume in service.get("volumes", [])}

    services = dict(COMPOSE["services"])
    shared = volumes(services.pop("pages"))
    waits = {name: "pages" in each.get("depends_on", ()) for name, each in services.items() if volumes(each) & shared}
    assert waits == {"sockets": True, "worker": True, "caddy": True}
