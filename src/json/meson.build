json_sources = files(
  'document.c',
  'json.c',
  'read.c',
  'shake_file.c',
  'write.c',
)
