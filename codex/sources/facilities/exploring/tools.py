"""The programs that a probe looks for."""

COMPILERS = ("gcc", "g++", "gfortran", "clang", "ifort")
VERSIONED_TOOLS = (
    *COMPILERS,
    *("python3", "python", "pip", "conda", "git", "make", "cmake", "grep", "rg", "find", "fd"),
    *("tree", "jq", "rsync", "h5dump", "h5ls", "R", "julia", "sbatch"),
)
"""Any other is found but never run: it might start a session, or take a licence."""
USUAL_TOOLS = (*VERSIONED_TOOLS, "ncdump", "mdstcl", "matlab", "idl", "module")
MODULES_OF_TOOL = {
    **dict.fromkeys(("g++", "gfortran"), ("gcc",)),
    **dict.fromkeys(("h5dump", "h5ls"), ("hdf5",)),
    "ncdump": ("netcdf", "netcdf-c"),
    "mdstcl": ("mdsplus",),
    "python3": ("python",),
    "ifort": ("intel", "intel-compilers"),
    "conda": ("anaconda", "anaconda3", "miniconda", "miniconda3", "miniforge3"),
    "rg": ("ripgrep",),
}
"""The modules that provide a program, besides one of its own name."""
