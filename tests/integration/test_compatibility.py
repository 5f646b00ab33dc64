"""Users' programs and scripts of earlier releases still run: see tests/compatibility."""

from judges import BUILD, ROOT, FolderTestCase, run

FOLDER = ROOT / "tests/compatibility"


class Compatibility(FolderTestCase):
    def run_in_a_new_folder(self, program, *arguments):
        (self.folder / program.name).mkdir()
        run("env", "-C", self.folder / program.name, program, *arguments, ROOT / "examples")

    def test_the_program(self):
        self.run_in_a_new_folder(BUILD / "tests/program_0_1")

    def test_the_script(self):
        self.run_in_a_new_folder(FOLDER / "commands_0_1.sh", BUILD / "mapwright")
