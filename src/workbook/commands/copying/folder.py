"""A learner's course folder, compared part by part with the course as shipped."""

from pathlib import Path

from workbook import copied, course
from workbook.commands.copying import contents, parts
from workbook.commands.copying.changes import Changes
from workbook.commands.copying.parts import Files
from workbook.language import marked, tr

YOURS_IS_KEPT = marked("Your {name} is kept as {kept}.")


class Folder:
    """Nothing is written until `save`. Here a lesson's cassette is among the files of each of its editions."""

    def __init__(self, path: Path, shipped: dict[str, Files]) -> None:
        self.path = path
        self.changes = Changes(path)
        self.report: list[str] = []
        self.shipped = {part: parts.with_cassette(part, shipped) for part in shipped}
        self._newest = {part: contents.fingerprints(files, outputs=False) for part, files in self.shipped.items()}
        try:
            self.record = copied.load(path)
        except copied.Damaged as damage:
            self.record = copied.empty_record(path)
            what_now = tr("A new one is made. Each lesson that may hold your work is left as it is.")
            self.report.append(f"{damage} {what_now}")

    def has(self, part: str) -> bool:
        return self.changes.read(parts.notebook_of(part)) is not None

    def files(self, part: str) -> Files:
        names = [parts.notebook_of(part), *self.shipped.get(part, {})]
        if part in course.lessons():
            names.append(parts.old_script_of(part))
        found = {name: self.changes.read(name) for name in names}
        return {name: content for name, content in found.items() if content is not None}

    def worked(self, part: str) -> Files:
        """The files of a part that are not as any release gave them."""
        worked = {}
        for name, content in self.files(part).items():
            newest = self._newest.get(part, {}).get(name)
            ours = (self.record.files.get(name), newest, contents.first_release().get(name))
            if contents.fingerprint(name, content) not in ours:
                worked[name] = content
        return worked

    def is_as_shipped(self, part: str) -> bool:
        return contents.fingerprints(self.files(part)) == self._newest[part]

    def is_behind(self, part: str) -> bool:
        """Whether a newer version has been shipped since the part was copied."""
        name = parts.notebook_of(part)
        version = contents.noted(name, self.changes.read(name) or b"").get("version")
        if version:
            return version != contents.digest(self._newest[part])
        as_copied = contents.first_release() | self.record.files
        return any(as_copied.get(name) != newest for name, newest in self._newest[part].items())

    def displaced_by(self, part: str, files: Files) -> list[str]:
        """The lesson's other editions here that would lose their cassette if these files were written."""
        name = parts.cassette_of(part)
        in_use = self.changes.read(name)
        if in_use is None or contents.fingerprint(name, in_use) == contents.fingerprint(name, files.get(name, in_use)):
            return []
        return [other for other in parts.other_editions(part) if self.has(other)]

    def has_room_for(self, part: str, files: Files) -> bool:
        """A notebook that holds work keeps its cassette, so the other edition cannot bring a different one."""
        return not any(self.worked(other) for other in self.displaced_by(part, files))

    def note_as_copied(self, part: str) -> None:
        self.record.files |= self._newest[part]

    def set_aside_damaged_cassette(self, part: str) -> None:
        """No notebook can use it, so it must not count as work. Like any missing file, it is then added again."""
        name = parts.cassette_of(part)
        content, shipped = self.changes.read(name), self.shipped[part].get(name)
        if content is None or shipped in (None, content) or contents.is_json(content):
            return
        self.changes.write(name, None)
        self.report.append(tr("{path} is damaged.", path=name))
        self.keep(name, {name: content})

    def add_missing(self, part: str) -> list[str]:
        missing = [name for name in self.shipped[part] if self.changes.read(name) is None]
        for name in missing:
            self._copy(part, name)
        return missing

    def put_back(self, part: str) -> list[str]:
        """Make a part as shipped, with any edition that it displaces, and keep work beside. Returns those parts."""
        together = [part, *self.displaced_by(part, self.shipped[part])]
        to_keep = {each: self._worth_keeping(each) for each in together}
        for each in together:
            self.remove(each)
            for name in self.shipped.get(each, {}):
                self._copy(each, name)
        for each, files in to_keep.items():
            self.keep(each, files)
        return together

    def remove(self, part: str) -> None:
        """An old script goes with its notebook, because it would be used in place of the shipped one."""
        self.changes.write(parts.notebook_of(part), None)
        if part in course.lessons():
            self.changes.write(parts.old_script_of(part), None)

    def keep(self, part: str, files: Files, message: str = YOURS_IS_KEPT) -> None:
        """Keep another version of a part beside the one that is in use."""
        kept = {}
        for name, content in files.items():
            in_use = self.changes.read(name)
            if in_use is None or contents.fingerprint(name, in_use) != contents.fingerprint(name, content):
                kept[name] = self.changes.keep(name, content)
                self.report.append(tr(message, name=name, kept=kept[name]))
        notebook, cassette = parts.notebook_of(part), parts.cassette_of(part)
        if notebook in kept and cassette in kept:
            path = "../" * notebook.count("/") + kept[cassette]
            start = f'workbook.start("{parts.number_of(part)}", cassette="{path}")'
            self.report.append(tr("To run that notebook, begin it with {start}.", start=start))

    def save(self) -> None:
        self.changes.write(course.RECORD, self.record.as_bytes())
        self.changes.make()

    def _worth_keeping(self, part: str) -> Files:
        """A notebook that holds work is kept with its cassette and figures. It does not need an old script."""
        worked = self.worked(part)
        if parts.notebook_of(part) not in worked:
            return worked
        files = self.files(part)
        files.pop(parts.old_script_of(part), None)
        return files | worked

    def _copy(self, part: str, name: str) -> None:
        version = contents.digest(self._newest[part])
        self.changes.write(name, contents.not_yet_run(name, self.shipped[part][name], version))
        self.record.files[name] = self._newest[part][name]
