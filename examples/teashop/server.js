const http = require('node:http');
const { page } = require('./page');
const teas = require('./teas.json');

http
  .createServer((request, response) => {
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page(teas));
  })
  .listen(Number(process.argv[2]), '127.0.0.1');
