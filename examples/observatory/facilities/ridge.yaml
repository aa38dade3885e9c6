facility: ridge
ssh_host: login.ridge.example
description: The compute cluster at the foot of the mountain
hostnames: [login.ridge.example]

paths:
  data: [/data/raw, /data/reduced]
  code: [/opt/pipeline]
  docs: [/opt/pipeline/docs]

excludes:
  directories: [/scratch]
  patterns: ["*.tmp"]

known_systems:
  mdsplus:
    server: telemetry.ridge.example
    trees: [dome, weather]

exploration_hints:
  - Raw frames are in one folder for each night

knowledge:
  tools:
    rg: available
    fpack: 1.7.0
    solve-field: unavailable
  python:
    version: 3.11.9
    path: /usr/bin/python3.11
    packages: [numpy==1.26.4, astropy==6.1.0]
  os:
    name: Rocky Linux
    version: 9.4
  notes:
    - The login node is slow from dawn until the nightly run ends
