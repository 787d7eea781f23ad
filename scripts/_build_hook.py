"""Put cext/, data/ and any prebuilt libraries inside the package when a wheel is built."""

import os

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class Resources(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # It reads them from the checkout.
            return
        for folder in ("cext", "data"):
            build_data["force_include"][os.path.join(self.root, folder)] = f"genus2kit/{folder}"
        if prebuilt := os.environ.get("GENUS2KIT_PREBUILT"):
            build_data["force_include"][prebuilt] = "genus2kit/native/prebuilt"
            build_data["pure_python"] = False
            # The libraries are loaded through cffi, so they suit any version of Python.
            build_data["tag"] = f"py3-none-{next(platform_tags())}"
