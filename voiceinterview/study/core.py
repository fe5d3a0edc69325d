"""`voiceinterview.Study`. Each base class holds one kind of work."""

from collections import Counter

from voiceinterview.study.checkup import Checkup
from voiceinterview.study.downloads import Downloads
from voiceinterview.study.importing import Importing
from voiceinterview.study.interviewing import Interviewing
from voiceinterview.study.inviting import Inviting
from voiceinterview.study.merging import Merging
from voiceinterview.study.reading import Reading
from voiceinterview.study.reporting import Reporting
from voiceinterview.study.simulating import Simulating
from voiceinterview.study.surveying import Surveying
from voiceinterview.study.theming import Theming


class Study(
    Interviewing, Inviting, Importing, Merging, Reading, Theming, Reporting, Simulating, Surveying, Checkup, Downloads
):
    """A data folder with its settings, and all that can be done with them.

    Wherever a method takes `names`, give an interview's id, a participant's code, a simulated run, a saved interview,
    a list of those, or `study.all()`. Methods block, also in a notebook, and raise `UserError` for what you can fix.
    Unlike the commands, they do not ask before deleting.

    Args:
        folder: Where interviews are kept. By default `VOICEINTERVIEW_HOME`, or else ./recordings.
        settings: `config`, the file of settings, which is by default ./voiceinterview.toml; and any of that file's
            settings, which they override, as in `model="scripted"` or `local_only=True`.
    """

    def __repr__(self) -> str:
        origins = Counter(summary.started.origin for summary in self._store.summaries()[0])
        return f"<Study in {self.folder}: {origins['human']} human and {origins['synthetic']} synthetic interviews>"
