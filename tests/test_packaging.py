import subprocess
import sys
import zipfile

from tests.terminal import ROOT, environment


def test_the_wheel_runs_from_any_folder_and_claims_only_its_own_names(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"core", "tui"}
        assert "tui/app/app.tcss" in wheel.namelist()
        wheel.extractall(tmp_path / "site")

    def run(*words):
        env = environment(PYTHONPATH=str(tmp_path / "site"))
        return subprocess.check_output([sys.executable, "-m", "tui", *words], env=env, encoding="utf-8")

    assert "Convergió" in run("train", "belt", "--lang", "es")
    assert "Made 1 exercise" in run("worksheet", "--count", "1", "--seed", "1", "--out", "w")
