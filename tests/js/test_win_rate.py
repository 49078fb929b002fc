import json
import subprocess

from spiderhub.site.statistics import Statistics
from tests.outside import ROOT, program


def test_a_result_panel_gives_the_same_win_rate_as_the_profile():
    records = [(won, played) for played in (*range(1, 81), 200, 1000) for won in range(played + 1)]
    script = """
        import { readFileSync } from "node:fs";
        import { percentage } from "./frontend/static/js/shared/percentage.js";
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(([won, played]) => percentage(won, played))));"""
    command = [program("node", install="Node.js"), "--input-type=module", "--eval", script]
    rates = json.loads(subprocess.check_output(command, input=json.dumps(records), cwd=ROOT, text=True))
    assert rates == [Statistics([True] * won + [False] * (played - won)).win_rate for won, played in records]
