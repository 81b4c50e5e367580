# Sourced by the other scripts, from the repository's root.

# use_venv NAME REQUIREMENT...: activate .venv/NAME, with this checkout installed as asked.
use_venv() {
    local venv=$PWD/.venv/$1
    shift
    local wanted
    wanted="$PWD $* $(cksum < pyproject.toml)"
    if [ "$(cat "$venv/installed" 2>/dev/null)" != "$wanted" ]; then
        echo "Setting up $venv" >&2
        "${PYTHON:-python3}" -m venv --clear "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$@" >&2
        echo "$wanted" > "$venv/installed"
    fi
    export PATH=$venv/bin:$PATH
}
