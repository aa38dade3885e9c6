"""Start-up savings that the command may take and the library may not."""

import sys

_DRIVER_EXTRAS = ("numpy", "pandas", "pyarrow")


class _NoExtrasForTheDriver:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        driver = sys.modules.get("neo4j")
        if name in _DRIVER_EXTRAS and driver and "GraphDatabase" not in vars(driver):
            raise ModuleNotFoundError(name)


def spare_the_driver_its_extras() -> None:
    """Hide pandas, numpy and pyarrow for as long as the driver is being imported.

    They triple its start-up, and it wants them only for types that the command never sends.
    """
    sys.meta_path.insert(0, _NoExtrasForTheDriver())
