json_sources = files(
  'document.c',
  'json.c',
  'read.c',
  'shake_file.c',
  'system.c',
  'write.c',
)
