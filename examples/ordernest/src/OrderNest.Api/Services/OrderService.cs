using System.Collections.Concurrent;
using OrderNest.Api.Models;

namespace OrderNest.Api.Services;

public class OrderService
{
    private readonly ConcurrentDictionary<int, Order> _orders = new();
    private int _lastId;

    public Order? Find(int id) => _orders.GetValueOrDefault(id);

    public Order Add(string customer, IReadOnlyList<OrderLine> lines, string? coupon)
    {
        var order = new Order(Interlocked.Increment(ref _lastId), customer, lines, coupon);
        _orders[order.Id] = order;
        return order;
    }

    public static decimal Total(Order order)
    {
        var subtotal = order.Lines.Sum(line => line.Quantity * line.UnitPrice);
        string coupon = order.Coupon;
        return coupon.Trim() == "WELCOME" ? subtotal * 0.9m : subtotal;
    }
}
