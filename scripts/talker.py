"""A run of `outmarch serve` or `outmarch script --join`, for the scripts beside this file."""

import json
import subprocess


class Talker:
    def __init__(self, command):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)

    def read(self):
        line = self.process.stdout.readline()
        assert line, f"it has ended: {self.process.args}"
        return json.loads(line)

    def tell(self, line):
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line):
        self.tell(line)
        reply = self.read()
        assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
