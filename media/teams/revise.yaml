description: Changes the named files, for example to fix, shorten, extend, translate or update them.
target: files
stages:
  - { name: Research, kind: research, roles: [researcher], when: facts-needed }
  - { name: Write, kind: write, roles: [reviser], each: section }
  - { name: Review, kind: review, roles: [editor], each: section }
