# A widget skill is also held to the widget's own sequence in each of its scenarios.
version: 1
scenarios:
  - name: asks before it writes
    opening: Write the release notes for 2.0 to NOTES.md.
    files: { CHANGES.md: "Added dark mode. Removed the old API." }
    commands: { "git log*": "Add dark mode\nRemove the old API" }
    asks:
      - { match: who will read, answer: Developers, before: NOTES.md }
