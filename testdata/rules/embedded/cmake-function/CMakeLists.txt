function(embed NAME)
    set(HEADER ${CMAKE_CURRENT_BINARY_DIR}/${NAME}.inl)
    add_custom_command(OUTPUT ${HEADER}
        COMMAND ${PYTHON} quote.py common.cl ${CMAKE_CURRENT_SOURCE_DIR}/kernels/${NAME}.cl ${HEADER})
endfunction()
foreach(K fill clear)
    embed(${K})
endforeach()
