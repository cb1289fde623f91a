echo "static const char app_opencl_source[] = {" > "$1"
od -An -tx1 >> "$1"
