description: Points out the faults in the named files, and changes nothing.
target: files
stages:
  - { name: Write, kind: write, roles: [reviser], each: section, when: requested }
  - { name: Review, kind: review, roles: [proofreader], each: section }
