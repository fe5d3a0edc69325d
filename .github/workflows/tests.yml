# This workflow has not been run yet. `.ci/run` is what checks each change, on Linux.
name: tests
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      VOICEINTERVIEW_CACHE: ${{ github.workspace }}/.model_cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v4
        with:
          path: .model_cache
          key: models-${{ runner.os }}-${{ hashFiles('voiceinterview/models/catalog.py') }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y espeak-ng libasound2-plugins libportaudio2 pulseaudio
      - run: python start.py test
