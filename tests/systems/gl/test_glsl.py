"""Mesa forgives GLSL that other drivers refuse, so Khronos's reference compiler reads every shader too."""

import re
import shutil
import subprocess

import pytest
from support import EFFECTS, ROOT, needs


@pytest.fixture
def refusals(tmp_path):
    """What the reference compiler says against a vertex and a fragment shader, linked together."""
    needs(shutil.which("glslangValidator"), "glslangValidator is not installed; Debian has it in glslang-tools")

    def refusals(vertex, fragment):
        (tmp_path / "it.vert").write_text(vertex, "utf-8")
        (tmp_path / "it.frag").write_text(fragment, "utf-8")
        command = ["glslangValidator", "-l", "it.vert", "it.frag"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        return done.stdout + done.stderr if done.returncode else ""

    return refusals


@pytest.fixture
def every_program(window, make_stage, monkeypatch):
    """The vertex and the fragment shader of each, as they go to the driver."""
    from rampfire.systems.gl import programs
    from rampfire.systems.gl.mixing_programs import Programs
    from rampfire.systems.render import ShaderPass

    found, link = set(), programs._linked
    monkeypatch.setattr(programs, "_linked", lambda ctx, *code: (found.add(code[:2]), link(ctx, *code))[1])
    # By law 8 these compile all that they will ever draw with.
    (stage := make_stage()).prepare(*EFFECTS)
    Programs(window.ctx)
    ShaderPass("vec4 post(vec2 px) { return screen(px); }")
    stage.close()
    return sorted(found)


def test_every_shader_is_strict_glsl_330(refusals, every_program):
    assert {vertex[:13] + fragment[:13] for vertex, fragment in every_program} == {"#version 330\n" * 2}
    assert [complaint for program in every_program if (complaint := refusals(*program))] == []


def test_no_shader_file_escapes_the_reference_compiler(every_program):
    compiled = {line.strip() for program in every_program for code in program for line in code.splitlines()}
    files = [path for folder in ("systems", "data", "game", "tools") for path in (ROOT / folder).rglob("*.glsl")]
    lines = {(path.name, line.strip()) for path in files for line in path.read_text("utf-8").splitlines()}
    assert len(files) > 50
    # Includes, comments and the uniforms of a look are rewritten on the way.
    assert {
        name for name, line in lines if line not in compiled and not re.search(r"#include|//|uniform ", line)
    } == set()


def test_the_reference_compiler_refuses_what_came_after_330(refusals):
    vertex, fragment = "#version 330\nvoid main() {}", "#version 330\nvoid main() {{ uint count = {}; }}"
    assert not refusals(vertex, fragment.format("1u")) and "cannot convert" in refusals(vertex, fragment.format("1"))
