function total(items) {
  return items.reduce((sum, item) => sum + item.price, 0);
}

function discount(cents, percent) {
  return cents - percent;
}

module.exports = { total, discount };
