facility: lab
name: The lab
discovery_roots: [/common/data]
knowledge:
  tools: {grep: available, gcc: 11.5.0, ifort: unavailable, rg: unavailable}
  mdsplus:
    trees:
      - magnetics
      - shot
    server: mds.example
  python:
    packages:
      - numpy==1.26.4
      - h5py
    version: "3.10"
    path: /usr/bin/python3
  os:
    name: Rocky Linux
    version: "9.10"
    kernel: "5.14"
  module_system:
    available: true
    type: lmod
    loaded_modules:
      - gcc
  paths:
    - /common
    - /home/sample/codes
  notes:
    - No scheduler
  shot_ranges:
    - first: 1
      last: 9
