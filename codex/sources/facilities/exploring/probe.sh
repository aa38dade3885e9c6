# Prints one fact to a line, with tabs between its fields. POSIX shell, and it only reads.
# The caller sets $tools, and $versioned to those that are safe to run with --version.
cd /
say() { printf '%s\t%s\t%s\t%s\n' "$1" "$2" "$3" "$4"; }
briefly() { if command -v timeout >/dev/null 2>&1; then timeout 10 "$@"; else "$@"; fi; }

if [ -r /etc/os-release ]; then
  (. /etc/os-release; say os "$NAME" "$VERSION_ID" "$(uname -r)")
else
  say os "$(uname -s)" "$(sw_vers -productVersion 2>/dev/null)" "$(uname -r)"
fi

for tool in $tools; do
  found=$(command -v "$tool" 2>/dev/null) || { say absent "$tool"; continue; }
  version=
  case " $versioned " in *" $tool "*)
    version=$(briefly "$tool" --version 2>&1 | head -n 3 | tr '\t\n' '  ')
  esac
  say tool "$tool" "$found" "$version"
done

if [ -n "$LMOD_CMD" ]; then say modules lmod "$LOADEDMODULES"
elif [ -n "$MODULESHOME" ] || command -v module >/dev/null 2>&1; then
  say modules environment-modules "$LOADEDMODULES"
fi
if command -v module >/dev/null 2>&1; then
  { module -t avail || module avail; } 2>&1 | tr -s ' \t' '\n\n' | head -n 20000 |
    while IFS= read -r name; do say offered "$name"; done
fi

if python=$(command -v python3 || command -v python); then
  briefly "$python" -B -c 'import sys; print("\n".join(sys.path))' 2>/dev/null |
    while IFS= read -r folder; do
      [ -n "$folder" ] || continue
      for entry in "$folder"/*.dist-info "$folder"/*.egg-info "$folder" "$folder/MDSplus"; do
        if [ -e "$entry" ]; then say package "${entry##*/}"; fi
      done
    done
fi

env | grep '^[a-z0-9_]*_path=' | while IFS= read -r line; do
  say variable "${line%%=*}" "${line#*=}"
done
say end
