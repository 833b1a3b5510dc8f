"""PyInstaller's hook: the modules and files that the library finds by scanning, which no import statement names."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from rampfire.tools.freezing import SAMPLE_DATA

hiddenimports = ["rampfire.data", *collect_submodules("rampfire.systems.transitions.wipes")]
datas = [
    *collect_data_files("rampfire.data", excludes=["py.typed", *SAMPLE_DATA]),
    *collect_data_files("rampfire.systems", excludes=["py.typed"]),
]
