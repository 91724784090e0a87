# libcsv has no pkg-config file. Without it, every table is refused with that reason.
libcsv = cc.find_library('csv', has_headers: 'csv.h', required: false)
takes_sources = files(
  'gltf_camera.c',
  'gltf_file.c',
  'heading.c',
  'layout.c',
  'path.c',
  libcsv.found() ? 'table.c' : 'no_table.c',
  'take.c',
  'transform.c',
)
