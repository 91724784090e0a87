farm_files = files('__init__.py', '__main__.py', 'plan.py', 'run.py', 'shards.py')
foreach source : farm_files
  python_package += fs.copyfile(source)
endforeach
if build_wheel
  python.install_sources(farm_files, subdir: 'shudder/farm')
endif
