- id: skillpeek
  name: Skillpeek
  description: Checks that agent skills arrive whole in each harness.
  language: python
  entry: skillpeek lint
  # Deleting any file can break a reference, and a clash is between skills, so the whole repository is checked.
  pass_filenames: false
  always_run: true
  # For `pass_filenames: true`: `--fix` refuses an archive, and two runs at once could fix the same files.
  types: [text]
  require_serial: true
