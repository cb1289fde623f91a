quote = files('quote.py')
foreach name : ['box-fill.cl', 'box.cl']
  custom_target(name + '.h', input : name, output : name + '.h',
    command : [python, quote, '@INPUT@', '@OUTPUT@'])
endforeach
