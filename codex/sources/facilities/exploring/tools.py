"""The programs that a probe looks for."""

COMPILERS = ("gcc", "g++", "gfortran", "clang", "ifort")
VERSIONED_TOOLS = (
    *COMPILERS,
    *("python3", "python", "pip", "conda", "git", "make", "cmake", "grep", "rg", "find", "fd"),
    *("tree", "jq", "rsync", "h5dump", "h5ls", "R", "julia", "sbatch"),
)
"""Any other is found but never run: it might start a session, or take a licence."""
USUAL_TOOLS = (*VERSIONED_TOOLS, "ncdump", "mdstcl", "matlab", "idl", "module")
