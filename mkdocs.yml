site_name: voiceinterview
use_directory_urls: false  # so that the built site also opens from the disk
theme:
  name: readthedocs
  highlightjs: false  # which would come from another site
  titles_only: true
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options: {inherited_members: true, show_bases: false, show_root_heading: true, show_source: false}
markdown_extensions:
  - attr_list
  - mkdocs-click
  - pymdownx.snippets: {check_paths: true}
  - pymdownx.superfences
nav:
  - index.md
  - tutorial.md
  - Prepare: [protocols.md, languages.md, models.md, hosted.md, privacy.md]
  - Collect: [interviewing.md, links.md, waves.md, importing.md, troubleshooting.md]
  - Analyse: [reading.md, exporting.md, python.md]
  - Simulate: [simulation.md, panel-files.md, personas.md, surveys.md, scoring.md, agent-exports.md]
  - Understand: [interviewer.md, performance.md, differences.md, record-format.md, architecture.md]
  - Reference: [reference/commands.md, reference/python.md, reference/settings.md, reference/events.md]
